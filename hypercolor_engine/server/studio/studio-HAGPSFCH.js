import{c as a}from"./chunk-LISWGTIJ.js";import"./chunk-M37TTVWK.js";import"./chunk-THVTMEGJ.js";import"./chunk-HCARJ7TU.js";export{a as Studio};
