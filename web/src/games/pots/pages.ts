import "./pots.css";

export { NewTable as New } from "./NewTable";
export { Table as Play } from "./Table";
