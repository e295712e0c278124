/** Drawing a result on a card of felt. */
import { nameOf } from "../names";
import { signed } from "../words";

export interface Row {
  player: string;
  chips: number;
  won: boolean;
}

const [WIDTH, HEIGHT, EDGE] = [1200, 630, 70];
const MOST_ROWS = 5;
const [CHALK, GOLD] = ["#fff6e5", "#f2c14e"];

export async function drawResult(game: string, title: string, rows: Row[]) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const write = (text: string, x: number, y: number, size: number, colour: string, room: number) => {
    pen.font = `600 ${size}px Fredoka, sans-serif`;
    pen.fillStyle = colour;
    pen.fillText(text, x, y, room);
  };

  const felt = pen.createRadialGradient(WIDTH / 2, 200, 100, WIDTH / 2, 300, 800);
  felt.addColorStop(0, "#1d6850");
  felt.addColorStop(1, "#0b2b21");
  pen.fillStyle = felt;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  drawChips(pen);

  write(`Parlour · ${game}`, EDGE, 90, 34, CHALK, WIDTH - 2 * EDGE);
  write(title, EDGE, 180, 58, GOLD, WIDTH - 2 * EDGE);
  rows.slice(0, MOST_ROWS).forEach(({ player, chips, won }, place) => {
    const [y, colour] = [280 + 68 * place, won ? GOLD : CHALK];
    write(`${won ? "★ " : ""}${nameOf(player)}`, EDGE, y, 44, colour, 520);
    if (chips !== 0) write(signed(chips), 620, y, 44, colour, 220);
  });

  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  return { link: canvas.toDataURL(), file: new File([blob as Blob], "parlour.png", { type: "image/png" }) };
}

function drawChips(pen: CanvasRenderingContext2D) {
  const stacks = [
    { x: 920, chips: 5, colour: "#cf5445" },
    { x: 1080, chips: 7, colour: CHALK },
    { x: 1000, chips: 11, colour: GOLD },
  ];
  pen.lineWidth = 4;
  pen.strokeStyle = "#0b2b21";
  for (const { x, chips, colour } of stacks) {
    pen.fillStyle = colour;
    for (let height = 0; height < chips; height++) {
      pen.beginPath();
      pen.ellipse(x, 550 - 22 * height, 62, 24, 0, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
  }
}
