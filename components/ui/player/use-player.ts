import { useEffect, useState, useSyncExternalStore } from "react";
import { Player, type PlayerState } from "./player";

/** Returns a player that unloads when the component unmounts. */
export function usePlayer(): Player {
  const [player] = useState(() => new Player());
  useEffect(() => () => player.unload(), [player]);
  return player;
}

/** Returns `select(player.state)`, and rerenders the component only when that value changes. */
export function usePlayerState<T>(player: Player, select: (state: PlayerState) => T): T {
  const getSnapshot = () => select(player.state);
  return useSyncExternalStore(player.subscribe, getSnapshot, getSnapshot);
}
