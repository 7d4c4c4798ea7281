import Link from "next/link";
import { ClipButton } from "@/components/ui/clip-button";
import { Card } from "@/components/ui/page";
import { FLAG_KINDS } from "@/lib/eval/flags";
import type { TagComparison } from "@/lib/features/trends/comparison";
import { formatCount } from "@/lib/shared/format";

export function Confusions({ confusions, names }: Pick<TagComparison, "confusions"> & { names: string[] }) {
  if (confusions.length === 0)
    return <Card className="text-muted">No entity was flagged as misheard or misspoken.</Card>;
  return (
    <Card flush>
      <table className="data-table">
        <thead>
          <tr>
            <th>The log says</th>
            <th>The audio says</th>
            <th>Kind</th>
            <th className="number max-w-32 truncate">{names[0]}</th>
            <th className="number max-w-32 truncate">{names[1]}</th>
            <th className="w-56 pl-8!">Latest clips</th>
          </tr>
        </thead>
        <tbody>
          {confusions.map(({ kind, logged, heard, counts, clips }) => {
            const latest = clips.at(-1);
            return (
              <tr key={`${kind} ${logged} ${heard}`}>
                <td className="wrap-anywhere font-medium">{logged}</td>
                <td className="wrap-anywhere font-medium">
                  {heard || <span className="font-normal text-muted">nothing</span>}
                </td>
                <td className="text-muted">{FLAG_KINDS[kind].label}</td>
                <td className="number">{formatCount(counts[0])}</td>
                <td className="number">{formatCount(counts[1])}</td>
                <td className="pl-8!">
                  <span className="flex items-center gap-1">
                    {clips.map((clip, index) => (
                      <ClipButton
                        key={clip.flagId}
                        callId={clip.callId}
                        span={clip}
                        name={`clip ${index + 1} of “${logged}”`}
                      />
                    ))}
                    {latest && (
                      <Link
                        href={`/calls/${latest.callId}?flag=${latest.flagId}`}
                        prefetch={false}
                        className="link ml-auto text-xs"
                      >
                        Open call
                      </Link>
                    )}
                  </span>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Card>
  );
}
