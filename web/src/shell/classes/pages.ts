import "./classes.css";

export { Classroom } from "./Classroom";
export { Join } from "./Join";
export { Projector } from "./Projector";
