import { isDeepStrictEqual } from "node:util";
import { runInTransaction } from "@/lib/server/db/transaction";
import { InputError } from "@/lib/shared/errors";
import { type AgentProfile, DEFAULT_AGENT_PROFILE } from "./live/profile";
import { toSlug } from "./live/test-log";
import { type AgentRelease, insertRelease, listAgentReleases, listAgentSlugs } from "./queries/releases";

/** The latest release of each agent that is not retired. Saves the default profile if no release exists. */
export function listCurrentReleases(): AgentRelease[] {
  const slugs = listAgentSlugs();
  if (slugs.length === 0) return [saveProfile(DEFAULT_AGENT_PROFILE, { isNew: true, userId: null })];
  return slugs.flatMap((slug) => listAgentReleases(slug).slice(0, 1)).filter((release) => !release.retired);
}

/** Saves `profile` as its agent's next release, or returns the latest release if its profile is equal. */
export function saveProfile(
  profile: AgentProfile,
  { isNew, userId }: { isNew: boolean; userId: string | null },
): AgentRelease {
  return runInTransaction(() => {
    const slug = toSlug(profile.name);
    const [latest] = listAgentReleases(slug);
    if (latest && !latest.retired) {
      if (isNew) throw new InputError(`There is already an agent called ${latest.profile.name}.`, 409);
      if (isDeepStrictEqual(latest.profile, JSON.parse(JSON.stringify(profile)))) return latest;
    }
    return insertRelease({ slug, version: (latest?.version ?? 0) + 1, profile, userId });
  });
}
