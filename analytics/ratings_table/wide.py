"""A table with a row a target, in which only some columns are raters and only some rows are targets."""

import numpy as np

from processing.formats.tables import BadTable, Table, column_key

from .cells import NO_NAME, Ratings, Scale, check_rating, check_size, is_word, name_in, number_in, plain
from .doubts import check_is_not_long, check_raters, check_targets
from .headers import names_targets
from .ids import are_ids, counts_rows, is_off_scale, is_sorted, usual_range
from .summaries import summary_columns

# What a column that is left out holds, as the user is told.
IDS = "ids"
WORDS = "words"


def wide_ratings(table: Table, *, scale: Scale | None, raters: list[str]) -> Ratings:
    """The ratings of a wide table. Raises BadTable for a bad rating, or for a row or column that is in doubt.

    `raters` names the raters' columns. Without it they are found by their values.
    """
    check_size(len(table.rows), len(table.headings) - 1)
    if not table.rows:
        raise BadTable("The table holds no rating.")
    sheet = _Sheet(_with_targets_first(table), scale)
    if raters:
        left_out = {}
        columns = sheet.columns_named(raters)
    else:
        left_out = sheet.columns_without_raters()
        columns = [column for column in sheet.later_columns if column not in left_out]
    if len(columns) < 2:
        raise BadTable(
            "Fewer than two columns hold ratings. If each row is one rating, head the columns target, rater and score."
        )
    summary_rows = sheet.summary_rows(columns)
    rows = [row for row in range(len(table.rows)) if row not in summary_rows]
    ratings = sheet.values[np.ix_(rows, columns)]

    sheet.check_each_row_is_named(rows, columns)
    if not raters:
        check_is_not_long(sheet.texts[rows], sheet.column_names, columns)
        check_raters(ratings, [sheet.headings[column] for column in columns], scale)
    sheet.check_ratings(rows, columns)
    check_targets(ratings, list(sheet.texts[rows, 0]), [sheet.row_numbers[row] for row in rows], scale)
    others = {sheet.column_names[column]: what for column, what in sorted(left_out.items())}
    others |= {sheet.row_name(row): f"the targets' {statistic}" for row, statistic in summary_rows.items()}
    return Ratings(ratings, [sheet.column_names[column] for column in columns], others)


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
    """A wide table's cells, as texts and as numbers. Its methods take and give rows and columns by their places."""

    def __init__(self, table: Table, scale: Scale | None) -> None:
        self._scale = scale
        self.headings = table.headings
        self.texts = np.array([cells for _, cells in table.rows], object)
        self.values = np.vectorize(number_in, otypes=[float])(self.texts)
        self.row_numbers = [number for number, _ in table.rows]
        self.later_columns = range(1, len(table.headings))  # The first one names the targets.
        self.column_names = [heading or f"column {place + 1}" for place, heading in enumerate(table.headings)]

    def row_name(self, row: int) -> str:
        """The row as messages name it, such as "row 8 (Mean)"."""
        target = self.texts[row, 0]
        return f"row {self.row_numbers[row]} ({target})" if target else f"row {self.row_numbers[row]}"

    def summary_rows(self, columns: list[int], *, least_share: float = 1) -> dict[int, str]:
        """The rows that summarise the others in these columns, each with its statistic."""
        return summary_columns(self.values[:, columns].T, list(self.texts[:, 0]), least_share=least_share).found

    def columns_named(self, names: list[str]) -> list[int]:
        """The columns with these headings, in the table's order. Raises BadTable for an unknown heading."""
        places = {column_key(self.column_names[column]): column for column in self.later_columns}
        if unknown := [name for name in names if column_key(name) not in places]:
            raise BadTable(f"There is no column “{unknown[0]}”. There are: {', '.join(self.column_names[1:31])}.")
        return sorted({places[column_key(name)] for name in names})

    def columns_without_raters(self) -> dict[int, str]:
        """The columns after the first that clearly hold something else, each with what that is."""
        left_out = {}
        numeric = []
        for column in self.later_columns:
            numbers = np.isfinite(self.values[:, column]).sum()
            if names_targets(self.column_names[column]):
                left_out[column] = IDS
            elif numbers <= 1 and numbers < sum(map(is_word, self.texts[:, column])):
                left_out[column] = WORDS
            elif numbers:
                numeric.append(column)
            else:
                left_out[column] = "empty"
        # A row of averages breaks the order of the ids and need not fit a column of means, and where the two
        # meet may stand anything. So the table is also tried without the rows that look like summaries.
        tables = [self.values]
        for least_share in (1, 0.5):
            if rows := self.summary_rows(numeric, least_share=least_share):
                tables.append(np.delete(self.values, list(rows), axis=0))
        return left_out | max((self._numbers_without_raters(values, numeric) for values in tables), key=len)

    def _numbers_without_raters(self, values: np.ndarray, columns: list[int]) -> dict[int, str]:
        """The ids and summaries among these columns of numbers, taken off the ends until none is left."""
        left_out: dict[int, str] = {}
        while len(columns) > 1:
            found = self._outermost_without_raters(values, columns)
            if not found:
                break
            left_out |= found
            columns = [column for column in columns if column not in found]
        return left_out

    def _outermost_without_raters(self, values: np.ndarray, columns: list[int]) -> dict[int, str]:
        names = [self.column_names[column] for column in columns]
        summaries = summary_columns(values[:, columns], names)
        if summaries.found and not summaries.unexplained:
            return {columns[place]: f"the raters' {statistic}" for place, statistic in summaries.found.items()}
        first, *later = columns
        if are_ids(values[:, first], values[:, later], self._scale):
            return {first: IDS}
        *earlier, last = columns
        if counts_rows(values[:, last]) and are_ids(values[:, last], values[:, earlier], self._scale):
            return {last: IDS}
        return {}

    def check_each_row_is_named(self, rows: list[int], raters: list[int]) -> None:
        """Refuses a table unless the first column, or another without a rater, gives each row a name of its own."""
        first = self.values[rows, 0]
        heading = self.headings[0]
        if heading and not names_targets(heading) and np.isfinite(first).all():
            is_numbering = len(first) > 2 and first[0] in (0, 1) and (np.diff(first) == 1).all()
            ratings = self.values[np.ix_(rows, raters)]
            if not (is_numbering or is_sorted(first) or is_off_scale(first, self._scale or usual_range(ratings))):
                raise BadTable(
                    f"The first column, “{heading}”, holds numbers that may be ratings. If it names the targets,"
                    " head it “target”. Otherwise add such a column before it."
                )
        for column in self.later_columns:
            if column in raters:
                continue
            names = {plain(text).casefold() for text in self.texts[rows, column]}
            is_summary = np.isfinite(self.values[rows, column]).all() and column > raters[0]
            if len(names) == len(rows) and not is_summary and not any(map(NO_NAME.fullmatch, names)):
                return
        seen: dict[str, int] = {}
        for row in rows:
            number = self.row_numbers[row]
            target = self.texts[row, 0]
            earlier = seen.setdefault(name_in(target, row=number, of="target"), number)
            if earlier != number:
                raise BadTable(f"Row {number} is a duplicate: row {earlier} already has the ratings of {target}.")

    def check_ratings(self, rows: list[int], columns: list[int]) -> None:
        """Raises BadTable for the first of these cells that is neither missing nor a rating."""
        checked = set()
        for row in rows:
            for text in self.texts[row, columns]:
                if text not in checked:
                    check_rating(text, row=self.row_numbers[row], scale=self._scale)
                    checked.add(text)
