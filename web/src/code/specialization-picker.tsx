import type { RunReport, Specialization } from "kernelpad";
import type { Page, PageProps } from "../state/page.ts";

/** The chosen specialisation, or the first if this report has no such one. */
export function chosenSpecialization(page: Page, report: RunReport): number {
  const index = page.specialization.value;
  return index < report.specializations.length ? index : 0;
}

function describe({ kernel, constants, options }: Specialization): string {
  const settings = Object.entries({ ...constants, num_warps: options.num_warps });
  return `${kernel}(${settings.map(([name, value]) => `${name}=${value}`).join(", ")})`;
}

export function SpecializationPicker({ page, report }: PageProps & { report: RunReport }) {
  const isNumbered = report.specializations.length > 1;
  return (
    <select
      class="specialization-picker"
      aria-label="Kernel"
      value={chosenSpecialization(page, report)}
      onChange={(event) => {
        page.specialization.value = event.currentTarget.selectedIndex;
      }}
    >
      {report.specializations.map((specialization, index) => (
        <option key={index} value={index}>
          {isNumbered && `${index + 1}. `}
          {describe(specialization)}
        </option>
      ))}
    </select>
  );
}
