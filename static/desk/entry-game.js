// Follows one game through the server's table of states (league/rules/entry/ball_states.py). No rule of bowling is written here.
// A ball is its name: "0" to "10", "F" for a foul, or "S8" for an 8 that left a split.

export const isSplit = (ball) => ball.startsWith("S");
export const withoutSplit = (ball) => ball.replace("S", "");

/**
 * Where those balls have got to:
 * - frames: for each frame begun, its balls as { ball, mark, canSplit };
 * - frame: the number of the frame that the next ball goes in;
 * - midFrame: whether that frame is begun;
 * - next: the table's state for the next ball, or null once the game is over.
 */
export function follow(table, balls) {
  const frames = [];
  let next = table.states[table.frames[0].first];
  let midFrame = false;
  for (const ball of balls) {
    const move = next.moves[withoutSplit(ball)];
    if (!midFrame) frames.push([]);
    frames[frames.length - 1].push({ ball, mark: move.mark, canSplit: move.canSplit });
    midFrame = move.next !== null;
    const number = midFrame ? move.next : table.frames[frames.length]?.first;
    next = table.states[number] ?? null;
  }
  const startsFrame = next && !midFrame;
  return { frames, frame: startsFrame ? frames.length + 1 : frames.length, midFrame, next };
}

/** The last of those balls, as { ball, mark, canSplit, frame }. */
export function lastBall(table, balls) {
  const { frames } = follow(table, balls);
  const frame = frames[frames.length - 1];
  return { ...frame[frame.length - 1], frame: frames.length };
}

/** Whether a game opens with those balls, split marks aside. */
export function beginsWith(balls, start) {
  return (
    start.length <= balls.length && start.every((ball, index) => withoutSplit(ball) === withoutSplit(balls[index]))
  );
}

export function sameBalls(one, other) {
  return one.length === other.length && beginsWith(one, other);
}
