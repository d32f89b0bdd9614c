import{c as a}from"./chunk-5ZUQR3D6.js";import"./chunk-COSHVCK7.js";import"./chunk-OH2IXNTJ.js";export{a as Studio};
