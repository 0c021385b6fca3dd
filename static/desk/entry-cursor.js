// Who is up. league/rules/entry/cursor.py follows the same rule for the screens that only watch.
// A game's `turn` is how far it has got (see follow in entry-game.js), or null if it takes no more balls.

const LAST_FRAME = 10;

/** Whether a bowler's game can take another ball. */
export const isOpen = (game) => game.turn !== null;
export const isInLastFrame = (game) => game.turn?.frame === LAST_FRAME;

/**
 * The game that the next ball goes into, or undefined if the team has finished.
 * `latest` is the turn last written in or chosen, { game, bowler, frame }: that bowler stays up until the frame ends.
 * `passed` lists bowlers who are not offered while anyone else has a ball to throw.
 */
export function whoIsUp({ games, latest, passed }) {
  const present = preferring(games.filter(isOpen), (each) => !passed.includes(each.bowler));
  const chosen = present.find((each) => each.game === latest.game && each.bowler === latest.bowler);
  if (chosen && chosen.turn.frame === latest.frame) return chosen;
  const fromGame = gameUnderWay(present, latest);
  const ahead = preferring(present, (each) => each.game >= fromGame);
  const sameGame = ahead.filter((each) => each.game === ahead[0].game);
  const candidates = preferring(sameGame, (each) => each.turn.midFrame);
  const earliest = Math.min(...candidates.map((each) => each.turn.frame));
  return candidates.find((each) => each.turn.frame === earliest);
}

/** That of the latest turn, unless a lead-off has only begun it while the others bowl their tenth frames. */
function gameUnderWay(unfinished, latest) {
  const behind = unfinished.filter((each) => each.game === latest.game - 1);
  const isFinishing = behind.length > 0 && behind.every(isInLastFrame);
  return isFinishing && latest.frame === 1 ? latest.game - 1 : latest.game;
}

/** Those that pass the test, or all of them if none does. */
function preferring(games, test) {
  return games.some(test) ? games.filter(test) : games;
}
