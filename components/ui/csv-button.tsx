import { Download } from "lucide-react";
import { getButtonClass } from "./button";
import { Tooltip } from "./tooltip";

/** Downloads a CSV file. With `subject`, it renders as an icon whose accessible name includes `subject`. */
export function CsvButton({ href, subject }: { href: string; subject?: string }) {
  if (!subject) {
    return (
      <a href={href} download className={getButtonClass()}>
        <Download size={14} />
        Export CSV
      </a>
    );
  }
  return (
    <Tooltip text="Export CSV">
      <a
        href={href}
        download
        aria-label={`Export ${subject} as CSV`}
        className={getButtonClass({ variant: "ghost", size: "sm" })}
      >
        <Download size={14} />
      </a>
    </Tooltip>
  );
}
