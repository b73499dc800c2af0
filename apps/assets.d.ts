declare module "*.lazy.css" {
  const text: string;
  export default text;
}
declare module "*.css";
