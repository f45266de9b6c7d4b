id: 22
deleted: true
