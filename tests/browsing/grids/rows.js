// 200 rows of as many columns as the address asks for. The tests know the same formula.
const asked = new URLSearchParams(location.search);
const paged = asked.has("paged");
const titles = ["Farm", "Crop", ...Array.from({ length: (asked.get("columns") ?? 3) - 2 }, (_, at) => `Lot ${at + 1}`)];
const rows = Array.from({ length: 200 }, (_, row) =>
  titles.map((_, column) => [`Farm ${row + 1}`, ["Oats", "Rye", "Barley"][row % 3]][column] ?? `${row * 7 + column}`),
);
const records = rows.map((row) => Object.fromEntries(row.map((value, at) => [`c${at}`, value])));
