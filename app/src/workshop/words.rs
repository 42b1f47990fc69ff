crate::words::phrases! {
    workshop: "Workshop", "工作坊";
    stage: "Stage", "讲台";
    lessons: "Lessons", "课程";
    lab: "Lab", "实验室";
    xray: "X-ray", "透视";
}
