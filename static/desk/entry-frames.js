// The classic ten boxes, in the same markup as league/templatetags/sheets.py.
import { beginsWith, isSplit } from "./entry-game.js";

const MARK_CLASSES = { X: "strike", "/": "spare" };

/** `game` is as this screen has it, and `stored` as the server has it, with the running totals. */
export function framesHtml(table, game, stored) {
  const { frames, frame: current, next } = game.position;
  const totals = totalsThatHold(game, stored);
  const boxes = table.frames.map(({ boxes }, index) => {
    if (index < game.missed) return '<span class="missed"></span>';
    const classes = [];
    if (boxes === 3) classes.push("three");
    if (next && index + 1 === current) classes.push("now");
    return `<span class="${classes.join(" ")}">${marksHtml(frames[index] ?? [], boxes)}<b>${totals[index] ?? ""}</b></span>`;
  });
  const spoken = frames.slice(game.missed).map((balls) => balls.map(({ mark }) => mark).join(""));
  return `<div class="frames" role="img" aria-label="${spoken.join(", ") || "No balls yet"}">${boxes.join("")}</div>`;
}

/** Totals come only from the server. They stand while balls are added, and wait when one is taken back. */
function totalsThatHold(game, stored) {
  return beginsWith(game.balls, stored.balls) ? stored.totals : [];
}

function marksHtml(balls, boxes) {
  const marks = balls.map(({ ball, mark }) => {
    const noTapCount = mark === "X" && ball !== "10" ? `<sub>${ball.replace("S", "")}</sub>` : "";
    const style = isSplit(ball) ? "split" : (MARK_CLASSES[mark] ?? "");
    return `<i class="${style}">${mark.replace("-", "–")}${noTapCount}</i>`;
  });
  const blanks = Array(boxes - marks.length).fill("<i></i>");
  const strikeInCorner = boxes === 2 && balls[0]?.mark === "X";
  return (strikeInCorner ? [...blanks, ...marks] : [...marks, ...blanks]).join("");
}
