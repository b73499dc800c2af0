import{e}from"./chunk-UT5H4PIV.js";import{B as o}from"./chunk-RO7QHGHK.js";var p=({section:t})=>o(e,{value:t});export{p as CodeSection};
