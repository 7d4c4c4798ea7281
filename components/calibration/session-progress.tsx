import { Download } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { getButtonClass } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import { Progress } from "@/components/ui/progress";
import { listImportedRaterProgress } from "@/lib/features/calibration/queries/sessions";
import { formatCount } from "@/lib/shared/format";
import { ImportIntoSession } from "./imports";
import { CalibrationTable } from "./table";

interface ProgressCounts {
  done: number;
  given: number;
}

export function LabelingProgress({ done, given }: ProgressCounts) {
  return (
    <span className="flex items-center gap-3 whitespace-nowrap text-muted tabular-nums">
      <Progress fraction={given === 0 ? 0 : done / given} label="Labelled" className="w-24" />
      {formatCount(done)} of {formatCount(given)}
    </span>
  );
}

interface SessionProgressProps {
  id: number;
  items: number;
  raters: (ProgressCounts & { userId: string; name: string })[];
  canManage: boolean;
}

export function SessionProgress({ id, items, raters, canManage }: SessionProgressProps) {
  return (
    <>
      <Section
        title="Raters"
        description="Labelling is blind. Nobody sees another's labels or the machine's answers until the session closes."
      >
        <CalibrationTable headings={["Rater", "Labelled"]}>
          {raters.map(({ userId, name, ...progress }) => (
            <tr key={userId}>
              <td className="w-1/2">{name}</td>
              <td>
                <LabelingProgress {...progress} />
              </td>
            </tr>
          ))}
          {listImportedRaterProgress(id).map(({ name, done }) => (
            <tr key={name}>
              <td>
                {name} <Badge className="ml-1">Imported</Badge>
              </td>
              <td>
                <LabelingProgress done={done} given={items} />
              </td>
            </tr>
          ))}
        </CalibrationTable>
      </Section>
      {canManage && (
        <Section
          title="Raters without an account"
          description="Send them the clips with a sheet to fill in, then import it. The clips are callers' personal data."
          actions={
            <>
              <a href={`/api/calibration/sessions/${id}/labels?format=zip`} download className={getButtonClass()}>
                <Download size={14} /> Download clips
              </a>
              <ImportIntoSession id={id} />
            </>
          }
        />
      )}
    </>
  );
}
