id: 14
