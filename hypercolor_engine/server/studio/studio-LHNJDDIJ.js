import{c as a}from"./chunk-ZU2SP4IN.js";import"./chunk-M37TTVWK.js";import"./chunk-JKCE34OJ.js";import"./chunk-HCARJ7TU.js";export{a as Studio};
