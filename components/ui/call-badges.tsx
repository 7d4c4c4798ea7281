import type { CallOrigin, Tags } from "@/lib/eval/call-types";
import { Badge } from "./badge";

const LEADING_TAG_KEYS = ["agent", "release"];
const getTagRank = (key: string) =>
  LEADING_TAG_KEYS.includes(key) ? LEADING_TAG_KEYS.indexOf(key) : LEADING_TAG_KEYS.length;

export function OriginBadge({ origin }: { origin: CallOrigin }) {
  return origin === "real" ? null : <Badge tone="accent">{origin === "sample" ? "Sample" : "Test call"}</Badge>;
}

export function TagBadges({ tags, maxCount }: { tags: Tags; maxCount: number }) {
  const entries = Object.entries(tags).sort(([a], [b]) => getTagRank(a) - getTagRank(b));
  const hiddenTags = entries.slice(maxCount).map((entry) => entry.join(": "));
  return (
    <span className="flex min-w-0 gap-1">
      {entries.slice(0, maxCount).map(([key, value]) => (
        <Badge key={key} title={`${key}: ${value}`} className="min-w-0 shrink! font-normal">
          <span className="truncate">{value}</span>
        </Badge>
      ))}
      {hiddenTags.length > 0 && (
        <Badge title={hiddenTags.join("\n")} className="font-normal">
          +{hiddenTags.length}
        </Badge>
      )}
    </span>
  );
}
