import { listNodes } from "../../../syntax/tree.ts";
import type { Workbench } from "../../workbench.ts";
import { createElement, getElement, renderKeepingFocus } from "../dom.ts";

/** Starts the checkbox of each rule group. The groups that the current reading uses are bold. */
export function startGroupsPanel(bench: Workbench): void {
  const container = getElement("groups");
  const createCheckbox = (group: string): HTMLElement => {
    const { edits } = bench.state, checked = !edits.groupsOff.includes(group);
    const checkbox = createElement("input", { type: "checkbox", value: group, checked });
    checkbox.dataset.focusKey = `group ${group}`;
    checkbox.onchange = () => {
      const groupsOff = edits.groupsOff.filter((name) => name !== group);
      if (checked) groupsOff.push(group);
      bench.setEdits({ ...edits, groupsOff }, `switch ${group} ${checked ? "off" : "on"}`);
    };
    return createElement("label", {}, checkbox, group);
  };
  bench.subscribe(["grammar"], () => {
    const groups = [...new Set(bench.sheets.rules.flatMap((row) => row.group || []))].sort();
    renderKeepingFocus(() => container.replaceChildren(...groups.map(createCheckbox)));
  });
  bench.subscribe(["parse"], () => {
    const steps = bench.reading ? listNodes(bench.reading.derivation) : [];
    const ruleIds = new Set(steps.map((step) => step.rule));
    const usedGroups = bench.sheets.rules.flatMap((row) => ruleIds.has(row.id!) ? row.group : []);
    for (const checkbox of container.querySelectorAll("input")) {
      checkbox.parentElement!.classList.toggle("used", usedGroups.includes(checkbox.value));
    }
  });
}
