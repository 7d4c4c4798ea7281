export function Logo() {
  return (
    <span className="flex items-center gap-2 font-semibold text-[15px] tracking-tight">
      <svg
        aria-hidden="true"
        viewBox="0 0 24 24"
        className="size-4.5"
        fill="none"
        strokeWidth={3}
        strokeLinecap="round"
      >
        <path d="M3.5 10v4M9 4v16" className="stroke-caller" />
        <path d="M15 7.5v9M20.5 10v4" className="stroke-agent" />
      </svg>
      Hearsay
    </span>
  );
}
