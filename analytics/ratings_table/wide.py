"""A table with a row a target, in which only some columns are raters and only some rows are targets."""

import numpy as np

from processing.tables import BadTable, Table, column_key

from .cells import NO_NAME, Scale, check_rating, is_word, name_in, number_in, plain
from .headers import names_targets
from .ids import are_ids, counts_rows, is_off_scale, is_sorted, usual_range
from .ratings import Ratings, check_size
from .summaries import summary_columns

NAME_THE_RATERS = "If it is no rater, remove it. Otherwise name the raters' columns."
IDS, WORDS = "ids", "words"


def wide_ratings(table: Table, *, scale: Scale | None, raters: list[str]) -> Ratings:
    """`raters` names the raters' columns. Without it they are found by their values, or refused as ambiguous."""
    check_size(len(table.rows), len(table.headings) - 1)
    if not table.rows:
        raise BadTable("The table holds no rating.")
    sheet = _Sheet(_with_targets_first(table), scale)
    left_out = {} if raters else sheet.columns_without_raters()
    columns = sheet.columns_named(raters) if raters else [each for each in sheet.later_columns if each not in left_out]
    if len(columns) < 2:
        raise BadTable(
            "Fewer than two columns hold ratings. If each row is one rating, head the columns target, rater and score."
        )
    summary_rows = summary_columns(sheet.values[:, columns].T, sheet.row_names)
    rows = [row for row in range(len(table.rows)) if row not in summary_rows]

    sheet.check_targets(rows, columns, [column for column in sheet.later_columns if column not in columns])
    if not raters:
        sheet.check_all_are_raters(rows, columns)
    sheet.check_ratings(rows, columns)
    others = {sheet.column_names[column]: what for column, what in sorted(left_out.items())}
    others |= {sheet.row_names[row]: f"the targets' {statistic}" for row, statistic in summary_rows.items()}
    return Ratings(sheet.values[np.ix_(rows, columns)], [sheet.column_names[column] for column in columns], others)


def _with_targets_first(table: Table) -> Table:
    """Where the first column holds numbers and another one the targets' names, that one takes its place."""
    columns = list(zip(*(cells for _, cells in table.rows), strict=True))
    if not table.headings[0] or names_targets(table.headings[0]) or sum(map(is_word, columns[0])) > len(table.rows) / 2:
        return table
    for place, (heading, cells) in enumerate(zip(table.headings, columns, strict=True)):
        if len(set(cells)) == len(cells) and (names_targets(heading) or all(map(is_word, cells))):
            order = [place, *(other for other in range(len(columns)) if other != place)]
            rows = [(number, [row[other] for other in order]) for number, row in table.rows]
            return Table([table.headings[other] for other in order], rows)
    return table


class _Sheet:
    """Its methods take and give rows and columns by their places."""

    def __init__(self, table: Table, scale: Scale | None) -> None:
        self._table, self._scale = table, scale
        self._texts = np.array([cells for _, cells in table.rows], object)
        self._row_numbers = [number for number, _ in table.rows]
        self.values = np.vectorize(number_in, otypes=[float])(self._texts)
        self.later_columns = range(1, len(table.headings))  # The first one names the targets.
        self.column_names = [heading or f"column {place + 1}" for place, heading in enumerate(table.headings)]
        self.row_names = [f"row {number} ({cells[0]})" if cells[0] else f"row {number}" for number, cells in table.rows]

    def columns_named(self, names: list[str]) -> list[int]:
        places = {column_key(self.column_names[column]): column for column in self.later_columns}
        if unknown := [name for name in names if column_key(name) not in places]:
            raise BadTable(f"There is no column “{unknown[0]}”. There are: {', '.join(self.column_names[1:31])}.")
        return sorted({places[column_key(name)] for name in names})

    def columns_without_raters(self) -> dict[int, str]:
        """The columns after the first that clearly hold something else, each with what that is."""
        left_out, numeric = {}, []
        for column in self.later_columns:
            numbers = np.isfinite(self.values[:, column]).sum()
            if names_targets(self.column_names[column]):
                left_out[column] = IDS
            elif numbers < len(self.values) / 2 and numbers < sum(map(is_word, self._texts[:, column])):
                left_out[column] = WORDS
            elif numbers:
                numeric.append(column)
            else:
                left_out[column] = "empty"
        # A row of averages breaks the order of the ids and need not fit a column of means, and where the two
        # meet may stand anything. So the table is also tried without the rows that look like summaries.
        tables = [self.values]
        for least_share in (1, 0.5):
            if rows := summary_columns(self.values[:, numeric].T, self.row_names, least_share=least_share):
                tables.append(np.delete(self.values, list(rows), axis=0))
        return left_out | max((self._numbers_without_raters(values, numeric) for values in tables), key=len)

    def _numbers_without_raters(self, values: np.ndarray, columns: list[int]) -> dict[int, str]:
        left_out: dict[int, str] = {}
        while len(columns) > 1 and (found := self._outermost_without_raters(values, columns)):
            left_out |= found
            columns = [column for column in columns if column not in found]
        return left_out

    def _outermost_without_raters(self, values: np.ndarray, columns: list[int]) -> dict[int, str]:
        names = [self.column_names[column] for column in columns]
        if summaries := summary_columns(values[:, columns], names):
            return {columns[place]: f"the raters' {statistic}" for place, statistic in summaries.items()}
        first, *later = columns
        if are_ids(values[:, first], values[:, later], self._scale):
            return {first: IDS}
        *earlier, last = columns
        if counts_rows(values[:, last]) and are_ids(values[:, last], values[:, earlier], self._scale):
            return {last: IDS}
        return {}

    def check_targets(self, rows: list[int], raters: list[int], others: list[int]) -> None:
        """Refuses a table unless the first column, or another without a rater, gives each row a name of its own."""
        first, heading = self.values[rows, 0], self._table.headings[0]
        if heading and not names_targets(heading) and np.isfinite(first).all():
            is_numbering = len(first) > 2 and first[0] in (0, 1) and (np.diff(first) == 1).all()
            ratings = self.values[np.ix_(rows, raters)]
            if not (is_numbering or is_sorted(first) or is_off_scale(first, self._scale or usual_range(ratings))):
                raise BadTable(
                    f"The first column, “{heading}”, holds numbers that may be ratings. If it names the targets,"
                    " head it “target”. Otherwise add such a column before it."
                )
        for column in others:
            names = {plain(text).casefold() for text in self._texts[rows, column]}
            is_summary = np.isfinite(self.values[rows, column]).all() and column > raters[0]
            if len(names) == len(rows) and not is_summary and not any(map(NO_NAME.fullmatch, names)):
                return
        seen: dict[str, int] = {}
        for row in rows:
            number, target = self._row_numbers[row], self._texts[row, 0]
            earlier = seen.setdefault(name_in(target, row=number, of="target"), number)
            if earlier != number:
                raise BadTable(f"Row {number} is a duplicate: row {earlier} already has the ratings of {target}.")

    def check_all_are_raters(self, rows: list[int], columns: list[int]) -> None:
        """Refuses a column that is unlike the others, since it may be a rater's or may not."""
        ratings = self.values[np.ix_(rows, columns)]
        names = [self.column_names[column] for column in columns]
        for column, name in zip(columns, names, strict=True):
            if NO_NAME.fullmatch(plain(self._table.headings[column])):
                raise BadTable(f"The heading of “{name}” names no rater. {NAME_THE_RATERS}")
        usual = self._scale or usual_range(ratings)
        for column, name in zip(ratings.T, names, strict=True):
            if is_off_scale(column, usual):
                raise BadTable(f"Most numbers in “{name}” are off the raters' scale. {NAME_THE_RATERS}")
        if [place for place, column in enumerate(ratings.T) if is_sorted(column)] == [0]:
            raise BadTable(f"The numbers in “{names[0]}” only rise, as ids do. {NAME_THE_RATERS}")
        if (place := _odd_one_with_fractions(ratings)) is not None:
            raise BadTable(f"“{names[place]}” holds fractions, where the others hold whole ratings. {NAME_THE_RATERS}")

    def check_ratings(self, rows: list[int], columns: list[int]) -> None:
        checked = set()
        for row in rows:
            for text in self._texts[row, columns]:
                if text not in checked:
                    check_rating(text, row=self._row_numbers[row], scale=self._scale)
                    checked.add(text)
        if (place := _odd_one_with_fractions(self.values[np.ix_(rows, columns)].T)) is not None:
            name = self.row_names[rows[place]].replace("row", "Row", 1)
            raise BadTable(
                f"{name} holds fractions, where the others hold whole ratings. If it is no target, remove it."
            )


def _odd_one_with_fractions(table: np.ndarray) -> int | None:
    """The first column that is full of fractions, if most have none. Halves are ratings that raters really give."""
    fractions = np.nan_to_num(table) % 0.5 != 0
    is_full = (fractions.sum(axis=0) > 1) & (fractions.sum(axis=0) >= np.isfinite(table).sum(axis=0) / 3)
    is_odd = is_full.any() and fractions.any(axis=0).mean() <= 1 / 3
    return int(is_full.argmax()) if is_odd else None
