import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps } from "react";
import { Tooltip } from "./tooltip";

const VARIANT_CLASSES = {
  primary: "bg-ink text-surface enabled:hover:opacity-85",
  secondary:
    "border border-line-strong bg-raised shadow-xs hover:bg-hover aria-pressed:border-accent aria-pressed:bg-selected",
  ghost: "text-muted hover:bg-hover hover:text-ink aria-pressed:bg-selected aria-pressed:text-accent",
  danger: "border border-line-strong bg-raised text-bad shadow-xs hover:bg-bad-soft",
};

const BASE_CLASS =
  "inline-flex shrink-0 select-none items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium transition-colors disabled:opacity-45";

interface ButtonStyle {
  variant?: keyof typeof VARIANT_CLASSES;
  size?: "sm" | "md";
}

export function getButtonClass({ variant = "secondary", size = "md" }: ButtonStyle = {}): string {
  return clsx(BASE_CLASS, VARIANT_CLASSES[variant], size === "sm" ? "h-7 px-2 text-xs" : "h-8 px-3");
}

type ButtonProps = ComponentProps<"button"> & ButtonStyle & { icon?: LucideIcon; busy?: boolean };

export function Button({ variant, size, icon, busy, disabled, className, children, ...props }: ButtonProps) {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      disabled={disabled || busy}
      className={clsx(getButtonClass({ variant, size }), className)}
      {...props}
    >
      {Icon && <Icon size={14} className={clsx(busy && "animate-spin")} />}
      {children}
    </button>
  );
}

type LinkButtonProps = ComponentProps<typeof Link> & ButtonStyle & { icon?: LucideIcon };

export function LinkButton({ variant, size, icon: Icon, className, children, ...props }: LinkButtonProps) {
  return (
    <Link className={clsx(getButtonClass({ variant, size }), className)} {...props}>
      {Icon && <Icon size={14} />}
      {children}
    </Link>
  );
}

type IconButtonProps = ComponentProps<"button"> &
  Pick<ButtonStyle, "variant"> & { icon: LucideIcon; label: string; keys?: string };

export function IconButton({ icon: Icon, label, keys, variant = "ghost", className, ...props }: IconButtonProps) {
  return (
    <Tooltip text={label} keys={keys}>
      <button
        type="button"
        aria-label={label}
        className={clsx(BASE_CLASS, VARIANT_CLASSES[variant], "size-7", className)}
        {...props}
      >
        <Icon size={15} />
      </button>
    </Tooltip>
  );
}
