import{e}from"./chunk-UT5H4PIV.js";import{B as o}from"./chunk-RO7QHGHK.js";var i=({section:t})=>o(e,{value:t});export{i as TreeSection};
