import{e as t}from"./chunk-UT5H4PIV.js";import{B as o}from"./chunk-RO7QHGHK.js";var i=({section:r})=>o(t,{value:r});export{i as ChartSection};
