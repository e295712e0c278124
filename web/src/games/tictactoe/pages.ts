import "./tictactoe.css";

export { Match as Play } from "./Match";
export { NewMatch as New } from "./NewMatch";
