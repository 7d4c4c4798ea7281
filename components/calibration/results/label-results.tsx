import { Section } from "@/components/ui/page";
import type { InterRaterAgreement } from "@/lib/features/calibration/agreement-metrics";
import type { CalibrationResults } from "@/lib/features/calibration/results";
import type { CalibrationTarget } from "@/lib/features/calibration/targets";
import { formatPlural } from "@/lib/shared/format";
import type { Estimate, EstimateFormat } from "@/lib/stats/estimate";
import { EstimateCard, EstimateGrid, InlineEstimate } from "../estimate";
import { CalibrationTable } from "../table";
import { ConfusionMatrix } from "./confusion-matrix";

type LabelResults = Extract<CalibrationResults, { people: InterRaterAgreement }>;

export function MachineResults({ results, target }: { results: LabelResults; target: CalibrationTarget }) {
  const { machine, detection, pair, score } = results;
  const machineName = target.subject === "flag" ? "Detector" : target.subject === "dnsmos" ? "DNSMOS" : "Judge";
  const split = machine.unresolved > 0 ? ` ${formatPlural(machine.unresolved, "evenly split item")} left out.` : "";
  return (
    <Section
      title={`${machineName} against people`}
      description={`People's label is the adjudicator's, else the ${score ? "raters' average" : "majority's"}.${split}`}
    >
      <EstimateGrid>
        {detection && (
          <>
            <EstimateCard name="Precision" estimate={detection.precision} hint="Flags that people agree with" />
            <EstimateCard name="Recall" estimate={detection.recall} hint="Real failures that were flagged" />
          </>
        )}
        {score ? (
          <>
            <EstimateCard name="Within one point" estimate={score.within_one} hint="Of people's mean score" />
            <EstimateCard
              name="Ordinal alpha"
              estimate={score.ordinal_alpha}
              format="decimal"
              hint="0 is chance, 1 is perfect"
            />
            <EstimateCard name="Mean gap" estimate={score.mean_gap} format="decimal" hint="Points apart, either way" />
            <EstimateCard name="Bias" estimate={score.bias} format="decimal" hint="Above 0, it is kinder than people" />
          </>
        ) : (
          <>
            <EstimateCard name="Agreement" estimate={machine.agreement} hint="The same answer as people" />
            <EstimateCard
              name="Cohen's kappa"
              estimate={machine.cohen_kappa}
              format="decimal"
              hint="0 is chance, 1 is perfect"
            />
          </>
        )}
        {pair && (
          <>
            <EstimateCard
              name="Preference on ties"
              estimate={pair.prefers_on_ties}
              hint="It picked a clip where people heard no difference"
            />
            <EstimateCard name="Order bias" estimate={pair.order_bias} hint="Its answer changed with the order" />
          </>
        )}
      </EstimateGrid>
      <div className="grid grid-cols-4 items-start gap-3">
        <ConfusionMatrix confusion={machine.confusion} machine={machineName} />
        <dl>
          {detection && (
            <EstimateCard
              name="Failures among unflagged clips"
              estimate={detection.missed}
              hint="What recall rests on"
            />
          )}
          {pair && (
            <EstimateCard
              name="Chose the first clip"
              estimate={pair.prefers_first}
              hint="Of its preferences; 50% is even"
            />
          )}
          {score && (
            <EstimateCard name="The same whole score" estimate={machine.agreement} hint="Against people's median" />
          )}
        </dl>
      </div>
    </Section>
  );
}

function listAgreementRows(
  people: InterRaterAgreement,
): [name: string, estimate: Estimate | null, format: EstimateFormat][] {
  return [
    ["Raw agreement", people.raw_agreement, "percent"],
    ["Krippendorff's alpha", people.krippendorff_alpha, "decimal"],
    ["Krippendorff's alpha, ordinal", people.ordinal_alpha, "decimal"],
    ["Fleiss' kappa", people.fleiss_kappa, "decimal"],
    ...(people.cohen_kappa ?? []).map(({ raters, kappa }): [string, Estimate, EstimateFormat] => [
      `Cohen's kappa: ${raters.join(" and ")}`,
      kappa,
      "decimal",
    ]),
  ];
}

export function InterRaterResults({ results: { people, people_unweighted } }: { results: LabelResults }) {
  const unweighted = people_unweighted && listAgreementRows(people_unweighted);
  return (
    <Section
      title="Between people"
      description="From the blind labels, before any ruling. Where people disagree, the question may be at fault and not the machine."
    >
      <CalibrationTable
        headings={unweighted ? ["Measure", "Weighted to all calls", "On these clips"] : ["Measure", "Value"]}
      >
        {listAgreementRows(people).map(([name, estimate, format], index) => {
          const unweightedEstimate = unweighted?.[index]?.[1];
          return (
            estimate && (
              <tr key={name}>
                <td>{name}</td>
                <td colSpan={unweightedEstimate?.value === null && estimate.value === null ? 2 : 1}>
                  <InlineEstimate estimate={estimate} format={format} />
                </td>
                {unweightedEstimate && (unweightedEstimate.value ?? estimate.value) !== null && (
                  <td>
                    <InlineEstimate estimate={unweightedEstimate} format={format} />
                  </td>
                )}
              </tr>
            )
          );
        })}
      </CalibrationTable>
    </Section>
  );
}
