import{a,b}from"./chunk-DHNON7RL.js";import"./chunk-GGOKONWX.js";import"./chunk-4KAPOD2A.js";import"./chunk-OOJM4CTU.js";export{a as markdown,b as render};
