import { reveal } from "./bidder";

export const duties = { reveal };
