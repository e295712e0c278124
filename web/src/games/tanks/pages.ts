import "./tanks.css";

export { Battle as Play } from "./Battle";
export { Factory as New } from "./Factory";
