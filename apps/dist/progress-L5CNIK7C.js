import{e as r}from"./chunk-UT5H4PIV.js";import{B as o}from"./chunk-RO7QHGHK.js";var t=({section:e})=>o(r,{value:e});export{t as ProgressSection};
