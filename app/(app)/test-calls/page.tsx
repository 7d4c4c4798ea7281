import { createLoader } from "nuqs/server";
import { TalkScreen } from "@/components/test-calls/talk-screen";
import { callListParams } from "@/lib/features/calls/filter";
import { listCalls } from "@/lib/features/calls/queries/call-list";
import { findTestCallConfigError } from "@/lib/features/test-calls/gemini";
import { listCurrentReleases } from "@/lib/features/test-calls/releases";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Test calls" };

const MAX_RECENT_CALLS = 11;

export default async function TalkPage() {
  await requireUser("manager");
  const { calls } = listCalls(createLoader(callListParams)("?origin=test"), MAX_RECENT_CALLS);
  return (
    <TalkScreen releases={listCurrentReleases()} configError={findTestCallConfigError("browser")} recent={calls} />
  );
}
