import{e as t}from"./chunk-UT5H4PIV.js";import{B as o}from"./chunk-RO7QHGHK.js";var i=({section:e})=>o(t,{value:e});export{i as HeatmapSection};
