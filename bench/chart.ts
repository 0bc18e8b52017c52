// One bar for each result: how it stands to its target, on a logarithmic scale.
import { isMet, type Result } from './report.js';

const [ROW, LABELS, HALF] = [20, 470, 170];
const escaped = (text: string) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

export function chartOf(results: Result[]): string {
  const [middle, height] = [LABELS + HALF, (results.length + 2) * ROW];
  const bars = results.map((result, index) => {
    const lead = result.isRate ? result.ratio / result.target : result.target / result.ratio;
    const [length, y] = [Math.min(HALF - 55, Math.abs(Math.log2(lead)) * 45) + 1, (index + 1.5) * ROW];
    return (
      `<text x="${LABELS}" y="${y + 12}" text-anchor="end">${escaped(`${result.work} (${result.store})`)}</text>` +
      `<rect x="${(isMet(result) ? middle : middle - length).toFixed(1)}" y="${y + 2}" width="${length.toFixed(1)}" height="13" fill="${isMet(result) ? '#2b7a4b' : '#b3412e'}"/>` +
      `<text x="${(middle + (isMet(result) ? length : 0) + 5).toFixed(1)}" y="${y + 12}">${lead.toFixed(2)}×</text>`
    );
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${middle + HALF}" height="${height}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/><text x="${middle}" y="16" text-anchor="middle">worse ← target → better</text>
<path d="M${middle} 24V${height}" stroke="#555"/>
${bars.join('\n')}
</svg>
`;
}
