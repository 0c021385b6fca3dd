// Who is up. league/rules/entry/cursor.py follows the same rule for the screens that only watch.

/** Whether a bowler's game can take another ball. */
export const isOpen = (game) => game.takesBalls && game.position.next !== null;

/**
 * The game that the next ball goes into, or undefined if the team has finished.
 * `choice` is { game, bowler, frame, pinned }: a pinned bowler stays up until that frame ends, and earlier games come last.
 * `passed` lists bowlers who are not offered while anyone else has a ball to throw.
 */
export function whoIsUp(team, choice, passed) {
  const open = team.games.filter(isOpen);
  if (choice?.pinned) {
    const chosen = open.find((each) => each.game === choice.game && each.bowler === choice.bowler);
    if (chosen?.position.frame === choice.frame) return chosen;
  }
  const present = preferring(open, (each) => !passed.includes(each.bowler));
  const ahead = preferring(present, (each) => each.game >= (choice?.game ?? team.fromGame));
  const sameGame = ahead.filter((each) => each.game === ahead[0].game);
  const candidates = preferring(sameGame, (each) => each.position.midFrame);
  const earliest = Math.min(...candidates.map((each) => each.position.frame));
  return candidates.find((each) => each.position.frame === earliest);
}

/** Those that pass the test, or all of them if none does. */
function preferring(games, test) {
  return games.some(test) ? games.filter(test) : games;
}
