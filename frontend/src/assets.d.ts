// Style sheets are imported for their effect; esbuild gathers them into the entry's bundle.
declare module "*.css";
