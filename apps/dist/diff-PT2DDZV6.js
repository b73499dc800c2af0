import{e as i}from"./chunk-UT5H4PIV.js";import{B as o}from"./chunk-RO7QHGHK.js";var f=({section:t})=>o(i,{value:t});export{f as DiffSection};
