const ERROR_MESSAGES: Record<string, string> = {
  NotAllowedError: "The microphone was refused. Allow it for this site in the browser's address bar, then try again.",
  NotFoundError: "No microphone was found. Connect one, then try again.",
  NotReadableError: "The microphone could not be opened. Another program may be using it.",
};

/** Rejects with a message for the user. */
export async function openMicrophone(): Promise<MediaStream> {
  if (!navigator.mediaDevices) throw new Error("A browser gives the microphone only to pages on HTTPS or localhost.");
  // Without echo cancellation, the agent's audio from loudspeakers would re-enter the microphone and interrupt it.
  const audio = { channelCount: 1, echoCancellation: true };
  return navigator.mediaDevices.getUserMedia({ audio }).catch((error: Error) => {
    throw new Error(ERROR_MESSAGES[error.name] ?? `The microphone could not be opened (${error.message}).`);
  });
}

export function closeMicrophone(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}
