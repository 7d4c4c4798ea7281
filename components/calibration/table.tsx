import type { ReactNode } from "react";
import { Card } from "@/components/ui/page";

/** A heading that starts with "#" is for a column of numbers. */
export function CalibrationTable({ headings, children }: { headings: string[]; children: ReactNode }) {
  return (
    <Card flush>
      <table className="data-table">
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col" className={heading.startsWith("#") ? "number" : undefined}>
                {heading.replace(/^#/, "") || <span className="sr-only">Actions</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </Card>
  );
}
