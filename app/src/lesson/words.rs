crate::words::phrases! {
    all_lessons: "All lessons", "全部课程";
    lesson_done: "Done", "已完成";
    xray_must_show: "Your X-ray must show:", "“透视”里应当出现：";
    xray_has_shown: "Done. Your X-ray has shown:", "已完成。“透视”里出现过：";
    sign_seen: "seen", "已出现";
    sign_missing: "still missing", "尚未出现";
    the_problem: "The problem", "问题";
    try_it: "Try it", "动手试试";
    go_and_try: "Go and try", "去试试";
    the_usual_mistake: "The usual mistake", "常见错误";
    the_real_source: "The source that is running", "正在运行的源码";
}
