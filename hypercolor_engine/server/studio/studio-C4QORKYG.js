import{c as a}from"./chunk-WVDRNFEV.js";import"./chunk-ZKX33KSL.js";import"./chunk-7MTUSLZC.js";export{a as Studio};
