/** The page of a game that has none of its own, built from its view and its actions. */
import "./plain.css";

export { PlainForm as New } from "./PlainForm";
export { PlainRoom as Play } from "./PlainRoom";
