import type { z } from "zod";
import { MODEL_SAMPLE_RATE } from "@/lib/eval/audio/types";
import { createRemoteRecognizer } from "@/lib/eval/words/remote";
import { remoteRecognizerFieldsSchema } from "@/lib/eval/words/remote/settings";
import { type WordsSettings, wordsSettingsSchema } from "@/lib/eval/words/settings";
import { getErrorMessage, InputError } from "@/lib/shared/errors";
import { wordsSetting } from "./eval-settings";
import { resolveApiKey } from "./provider-settings";

/** A null key keeps the stored one. */
export const transcriptionFormSchema = wordsSettingsSchema.extend({
  remote: remoteRecognizerFieldsSchema.extend({ api_key: remoteRecognizerFieldsSchema.shape.api_key.nullable() }),
});

export type TranscriptionForm = z.output<typeof transcriptionFormSchema>;

/** The settings with `remote.api_key` redacted: null if one is stored, otherwise "". */
export function loadTranscriptionForm(): TranscriptionForm {
  const { remote, ...rest } = wordsSetting.get();
  return { ...rest, remote: { ...remote, api_key: remote.api_key ? null : "" } };
}

function toWordsSettings({ remote, key_terms, ...rest }: TranscriptionForm): WordsSettings {
  // Selecting "none" discards the stored key.
  const remoteSettings =
    remote.provider === "none" ? {} : { ...remote, api_key: resolveApiKey(remote, wordsSetting.get().remote) };
  const result = wordsSettingsSchema.safeParse({ ...rest, key_terms: [...new Set(key_terms)], remote: remoteSettings });
  if (!result.success) throw new InputError(result.error.issues.map(({ message }) => message).join(" "));
  return result.data;
}

export function saveTranscriptionForm(form: TranscriptionForm, userId: string): TranscriptionForm {
  wordsSetting.set(toWordsSettings(form), userId);
  return loadTranscriptionForm();
}

/** Sends one second of silence to the recognizer in `form`, and returns its model name. */
export async function testRecognizer(form: TranscriptionForm): Promise<string> {
  const { remote, key_terms } = toWordsSettings(form);
  const recognizer = createRemoteRecognizer({ ...remote, timeout_s: Math.min(remote.timeout_s, 20) });
  if (!recognizer) throw new InputError("Choose a provider first.");
  const spans = [{ start_ms: 0, end_ms: 1000 }];
  const silence = { utterances: spans, speech: spans, read: () => new Float32Array(MODEL_SAMPLE_RATE) };
  await recognizer.transcribe({ tracks: [silence], language: "en", keyTerms: key_terms }).catch((error) => {
    throw new InputError(getErrorMessage(error));
  });
  return recognizer.model;
}
