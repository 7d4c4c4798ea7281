/**
 * The pairwise judge's dimensions. Emphasis and single entities are excluded, as audio models are unreliable on them.
 */
export const DIMENSIONS = {
  pacing: {
    label: "Pacing",
    question: "Which clip is paced better for a listener on the phone?",
    listenFor: "speech that is rushed or dragging, sudden changes of speed, and pauses in the middle of a phrase",
  },
  pronunciation: {
    label: "Pronunciation",
    question: "In which clip are the words pronounced more clearly, taken as a whole?",
    listenFor: "slurred, swallowed or garbled sounds across the clip, leaving aside any single name, number or code",
  },
  affect: {
    label: "Affect",
    question: "In which clip does the tone of voice better suit a helpful, attentive agent?",
    listenFor: "a tone that is flat, irritated, sarcastic or oddly cheerful, and abrupt swings of mood",
  },
  voice: {
    label: "Voice and accent",
    question: "Which clip keeps one voice and one accent more steadily from start to end?",
    listenFor: "a change of speaker, accent or timbre inside a clip; no voice or accent is better than another",
  },
  distortion: {
    label: "Distortion",
    question: "Which clip is freer of distortion?",
    listenFor: "crackle, buzz, metallic or underwater sound, stutters and holes inside words",
  },
} as const;

export type Dimension = keyof typeof DIMENSIONS;

export const DIMENSION_NAMES = Object.keys(DIMENSIONS) as [Dimension, ...Dimension[]];
