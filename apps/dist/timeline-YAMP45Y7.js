import{e}from"./chunk-UT5H4PIV.js";import{B as o}from"./chunk-RO7QHGHK.js";var n=({section:i})=>o(e,{value:i});export{n as TimelineSection};
