"""The lessons. Each module here defines a `LESSON`, and that is all it takes to add one."""

from linclass_app.course.syllabus import lessons_in

LESSONS = lessons_in(__name__)
