import type { Speaker } from "@/lib/eval/span";

export interface Turn {
  ch: Speaker;
  text: string;
  seconds: number;
}

export const TURNS: Turn[] = [
  { ch: "agent", seconds: 2, text: "Thank you for calling Birch Dental. How may I help you?" },
  { ch: "caller", seconds: 9, text: "Hi, I'd like to move my appointment." },
  { ch: "agent", seconds: 17, text: "Sure. Could you confirm your date of birth?" },
  { ch: "caller", seconds: 26, text: "March 3, 1984." },
  { ch: "agent", seconds: 48, text: "There is one opening: Friday at 9:30. Would you like it?" },
  { ch: "caller", seconds: 64, text: "Yes" },
  { ch: "agent", seconds: 71, text: "You're all set. Goodbye." },
];

export const EXPECTED_LINES = TURNS.map(({ ch, text }) => `${ch}: ${text}`);

export const getLabel = ({ ch }: Turn) => (ch === "agent" ? "Agent" : "Caller");

export const formatTimeOfDay = (seconds: number) => new Date(seconds * 1000).toISOString().slice(11, 19);

export const formatOffset = ({ seconds }: Turn) => formatTimeOfDay(seconds).slice(3);

export const renderLines = (renderTurn: (turn: Turn, index: number) => string, separator = "\n") =>
  TURNS.map(renderTurn).join(separator);

export const renderDialog = (agentLabel = "Agent", callerLabel = "Caller") =>
  renderLines(({ ch, text }) => `${ch === "agent" ? agentLabel : callerLabel}: ${text}`);
