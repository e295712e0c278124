import "./league.css";

export { PlayerPage } from "./PlayerPage";
export { Standings } from "./Standings";
