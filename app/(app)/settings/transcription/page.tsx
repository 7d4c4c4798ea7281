import { TranscriptionSettings } from "@/components/evaluation/transcription-settings";
import { WORDS_MODEL } from "@/lib/eval/words/model";
import { loadTranscriptionForm } from "@/lib/features/evaluation/transcription-settings";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Transcription" };

export default async function TranscriptionPage() {
  await requireUser("admin");
  return <TranscriptionSettings stored={loadTranscriptionForm()} localModel={WORDS_MODEL.label} />;
}
