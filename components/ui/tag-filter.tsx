"use client";

import { Tag } from "lucide-react";
import { Fragment } from "react";
import { splitTag } from "@/lib/features/calls/tags";
import { Button } from "./button";
import { FilterChip } from "./filter-chip";
import { Menu, MenuCheckboxItem, MenuLabel } from "./menu";
import { useTagValues } from "./shared-queries";

/** Picks `key:value` tags, and shows those picked. */
export function TagFilter({ value: selectedTags, onChange }: { value: string[]; onChange: (tags: string[]) => void }) {
  const tags = Object.entries(useTagValues());
  const toggleTag = (tag: string, isSelected: boolean) =>
    onChange(isSelected ? [...selectedTags, tag] : selectedTags.filter((other) => other !== tag));
  return (
    <>
      <Menu align="start" trigger={<Button icon={Tag}>Tags</Button>}>
        {tags.length === 0 && <MenuLabel>No call has a tag yet</MenuLabel>}
        {tags.map(([key, values]) => (
          <Fragment key={key}>
            <MenuLabel>{key}</MenuLabel>
            {values.map((value) => (
              <MenuCheckboxItem
                key={value}
                checked={selectedTags.includes(`${key}:${value}`)}
                onChange={(isSelected) => toggleTag(`${key}:${value}`, isSelected)}
              >
                {value}
              </MenuCheckboxItem>
            ))}
          </Fragment>
        ))}
      </Menu>
      {selectedTags.map((tag) => (
        <FilterChip key={tag} onRemove={() => toggleTag(tag, false)}>
          {splitTag(tag).join(": ")}
        </FilterChip>
      ))}
    </>
  );
}
