"use client";

import { LogOut, Monitor, Moon, Sun } from "lucide-react";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { useAction } from "@/components/ui/requests";
import { useUser } from "@/components/ui/user";
import { signOutAction } from "@/lib/features/accounts/actions";

const THEMES = [
  { theme: "system", label: "Match the system", icon: Monitor },
  { theme: "light", label: "Light", icon: Sun },
  { theme: "dark", label: "Dark", icon: Moon },
];

function applyTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP.
  document.cookie = `hearsay-theme=${theme}; path=/; max-age=31536000; samesite=lax`;
}

export function AccountMenu() {
  const { name, email, role } = useUser();
  const signOut = useAction(signOutAction, { refresh: false, onSuccess: () => location.assign("/sign-in") });
  return (
    <Menu
      align="start"
      trigger={
        <button type="button" className="mt-auto flex h-9 items-center gap-2 rounded-md px-2 hover:bg-hover">
          <span
            aria-hidden
            className="grid size-5 shrink-0 place-items-center rounded-full bg-line font-semibold text-[10px]"
          >
            {[...name][0]?.toUpperCase()}
          </span>
          <span className="truncate">{name}</span>
        </button>
      }
    >
      <MenuLabel>
        {email} · {role}
      </MenuLabel>
      <MenuSeparator />
      {THEMES.map(({ theme, label, icon }) => (
        <MenuItem key={theme} icon={icon} onSelect={() => applyTheme(theme)}>
          {label}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={LogOut} onSelect={() => signOut.mutate(null)}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
