id: 16
deleted: true
