import { randomUUID } from "node:crypto";
import { z } from "zod";
import { getAppContext, type RedisFeed } from "../app-context";
import { defineSetting } from "../db/settings";

const queueSetting = defineSetting("bullmq-queue", z.object({ name: z.string().optional() }));

/** Undefined unless this server was given a Redis URL. */
export function getRedisFeed(): RedisFeed | undefined {
  return getAppContext().redisFeed;
}

/** Each installation generates its own queue name, so that several can share a Redis server. */
export function openRedisFeed(): RedisFeed {
  if (!queueSetting.get().name) queueSetting.set({ name: `hearsay-${randomUUID()}` }, null);
  const feed = { queue: String(queueSetting.get().name), error: null };
  getAppContext().redisFeed = feed;
  return feed;
}
