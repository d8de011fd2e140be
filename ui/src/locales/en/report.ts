// The day's report.
export const report = {
  title: "Report",
  period: "Period",
  first: "First day",
  last: "Last day",
  came_in: "Came in",
  assigned: "Assigned",
  solved: "Solved",
  replied: "First replies",
  firstReply: "First reply time",
  resolution: "Resolution time",
  met: "Targets met",
  missed: "Missed",
  median: "Median",
  medianOf: "Median of {{count, number}}",
  missedCount: "{{count, number}} missed",
  overTheDay: "Over the day",
  nobody: "Nobody, or outside Baton",
  by: {
    person: "By person",
    category: "By category",
    hour: "By hour",
  },
  method:
    "First replies and targets are of the tickets that came in then; one that is late and unanswered has missed. Times are medians on the clock, without what a rule closed. Spam counts nowhere.",
};
