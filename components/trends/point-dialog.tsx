"use client";

import { useState } from "react";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { withTagValue } from "@/lib/features/trends/params";
import type { Trends } from "@/lib/features/trends/trends";
import type { PlottedLine } from "./chart-marks";
import { formatPointLabel } from "./point-labels";
import { WorstCallsDialog } from "./worst-calls";

interface PointDialogProps {
  trends: Trends;
  tags: string[];
  point: number;
  /** The lines that have an estimate at `point`, worst first. */
  lines: [PlottedLine, ...PlottedLine[]];
  onClose: () => void;
}

export function PointDialog({ trends: { period, origin, split }, tags, point, lines, onClose }: PointDialogProps) {
  const [selectedName, setSelectedName] = useState(lines[0].name);
  const { metric, series, estimates } = lines.find(({ name }) => name === selectedName) ?? lines[0];
  const tag = split && series !== null ? withTagValue(tags, split, series) : tags;
  const [from = null, to = null] = period.edges.slice(point, point + 2);
  const scope = { name: formatPointLabel(period, point), filter: { tag, origin, from, to } };

  return (
    <WorstCallsDialog metric={metric} estimate={estimates[point]} scope={scope} onClose={onClose}>
      {lines.length > 1 && (
        <div className="shrink-0 overflow-x-auto">
          <SegmentedControl
            label="Line"
            value={selectedName}
            options={lines.map(({ name }) => ({ value: name, label: name }))}
            onChange={setSelectedName}
          />
        </div>
      )}
    </WorstCallsDialog>
  );
}
