id: 17
