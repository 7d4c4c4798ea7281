import { ChevronLeft, ChevronRight } from "lucide-react";
import { formatCount } from "@/lib/shared/format";
import { IconButton } from "./button";

interface PagerProps {
  page: number;
  perPage: number;
  total: number;
  onChange: (page: number) => void;
}

export function Pager({ page, perPage, total, onChange }: PagerProps) {
  const [first, last] = [(page - 1) * perPage + 1, page * perPage].map((row) => formatCount(Math.min(row, total)));
  return (
    <nav aria-label="Pages" className="ml-auto flex shrink-0 items-center gap-1">
      <span className="mr-1 text-muted text-xs tabular-nums">
        {first}–{last} of {formatCount(total)}
      </span>
      <IconButton icon={ChevronLeft} label="Previous page" disabled={page <= 1} onClick={() => onChange(page - 1)} />
      <IconButton
        icon={ChevronRight}
        label="Next page"
        disabled={page * perPage >= total}
        onClick={() => onChange(page + 1)}
      />
    </nav>
  );
}
